# Submits the fleet to the cluster of cluster.yaml. A RayJob would audit again on any exit code but 0.
apiVersion: batch/v1
kind: CronJob
metadata: {name: swarm-nightly}
spec:
  schedule: "0 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000}
          containers:
            - name: submit
              image: persona-swarm:0.1.0
              resources:
                requests: {cpu: "1", memory: 512Mi}
                limits: {cpu: "1", memory: 512Mi}
              envFrom: [{secretRef: {name: swarm-ray}}]
              args:
                - sh
                - -c
                - >-
                  ray job submit --address http://swarm-head-svc:8265 --
                  swarm fleet /settings/fleet.yaml --max-seconds 10800 --out /runs/$$(date +%F)
