"""The real settings, on a data folder that lasts for one test process."""

import atexit
import os
import shutil
import sys
import tempfile

os.environ["TOUYOU_DATA"] = tempfile.mkdtemp(prefix="touyou-tests-")
atexit.register(shutil.rmtree, os.environ["TOUYOU_DATA"], ignore_errors=True)
# Whatever installation this shell is set up for, the tests leave it alone.
for variable in ("DATABASE_URL", "REDIS_URL", "TOUYOU_URL", "TOUYOU_TIME_ZONE", "TOUYOU_SECRET_KEY"):
    os.environ.pop(variable, None)
# Container images often forbid it, and then each server that a test starts would compile the whole project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["DATABASE_URL"] = os.environ.get("TOUYOU_TEST_DATABASE_URL", "")

from tournament.settings import *  # noqa: E402, F403
from tournament.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

# The servers that tests start do not inherit it.
if not os.environ.pop("DATABASE_URL"):
    # In a file, as in use: an in-memory database locks differently.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
LANGUAGE_CODE = "en"  # Tests read messages in the language of the source. A real server still speaks Chinese.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
