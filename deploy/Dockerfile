# From the project's root: docker build --file deploy/Dockerfile --tag persona-swarm .
FROM python:3.11-slim-bookworm

# tini reaps the processes that a killed Chromium leaves. KubeRay's probes use wget.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium-headless-shell fonts-liberation tini wget \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md /src/
COPY actors /src/actors
COPY swarm /src/swarm
# ray[default] adds job submission and what the autoscaler needs.
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src 'ray[default]' \
    && rm -rf /src \
    && useradd --create-home --uid 1000 swarm \
    && install --directory --owner swarm /runs

USER 1000
WORKDIR /runs
ENV RAY_USAGE_STATS_ENABLED=0 RAY_AUTH_MODE=token
ENTRYPOINT ["tini", "-s", "--"]
CMD ["swarm", "--help"]
