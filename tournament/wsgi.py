"""The Django application. `serve` puts `startup.gateway` in front of it, so that only whole requests reach it."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.settings")

application = get_wsgi_application()

from tournament.startup import job_thread  # noqa: E402 (it needs the models, which the line above has loaded)

job_thread.start()
