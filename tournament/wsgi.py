"""The application, for any WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.settings")

application = get_wsgi_application()

from tournament.startup import job_thread  # noqa: E402 (it needs the models, which the line above has loaded)

job_thread.start()
