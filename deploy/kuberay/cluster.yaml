# Needs the KubeRay operator, and the Secrets of docs/cluster.md. Push the image, and put its name here.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: swarm}
spec:
  rayVersion: 2.61.0
  enableInTreeAutoscaling: true
  autoscalerOptions:
    envFrom: [{secretRef: {name: swarm-ray}}]
  headGroupSpec:
    # Personas go to the workers.
    rayStartParams: {num-cpus: "0"}
    template:
      spec:
        # KubeRay sets each container's command, so the pod's own first process reaps in place of tini.
        shareProcessNamespace: true
        securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000}
        containers:
          - name: head
            image: persona-swarm:0.1.0
            resources:
              requests: {cpu: "2", memory: 6Gi}
              limits: {cpu: "2", memory: 6Gi}
            envFrom: [{secretRef: {name: swarm-ray}}, {secretRef: {name: swarm-audit}}]
            volumeMounts:
              - {name: runs, mountPath: /runs}
              - {name: settings, mountPath: /settings, readOnly: true}
        volumes:
          - {name: runs, persistentVolumeClaim: {claimName: swarm-runs}}
          - {name: settings, configMap: {name: swarm-settings}}
  workerGroupSpecs:
    - groupName: browsers
      replicas: 0
      minReplicas: 0
      maxReplicas: 20
      rayStartParams: {}
      template:
        spec:
          shareProcessNamespace: true
          securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000}
          containers:
            - name: worker
              image: persona-swarm:0.1.0
              resources:
                requests: {cpu: "4", memory: 6Gi}
                limits: {cpu: "4", memory: 6Gi}
              # KubeRay copies `env`, and not `envFrom`, to the init container that waits for the head.
              env:
                - {name: RAY_AUTH_MODE, valueFrom: {secretKeyRef: {name: swarm-ray, key: RAY_AUTH_MODE}}}
                - {name: RAY_AUTH_TOKEN, valueFrom: {secretKeyRef: {name: swarm-ray, key: RAY_AUTH_TOKEN}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: swarm-runs}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 50Gi}}
