from tournament.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.probed.urls"
