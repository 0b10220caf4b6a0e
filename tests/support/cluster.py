"""A Ray cluster for tests to join: `python -m tests.support.cluster [--broken-limiter]`. It ends with its stdin."""

import sys

import ray

from actors.cluster import private_ray
from actors.rate_limiter import NAME


class BrokenLimiter:
    """Grants every claim at once."""

    async def acquire(self, *_):
        pass

    release = forget = acquire


if __name__ == "__main__":
    with private_ray():
        if "--broken-limiter" in sys.argv:
            limiter = ray.remote(BrokenLimiter).options(name=NAME, num_cpus=0).remote()
            ray.get(limiter.acquire.remote())
        print(ray.get_runtime_context().gcs_address, flush=True)
        sys.stdin.read()
