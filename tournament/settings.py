"""The one settings file. docs/install.md describes the environment variables it reads."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from tournament import __version__
from tournament.startup import environment
from tournament.startup.data import named_data_folder, open_data_folder, secret_key

# Lets Django's classes be subscripted at run time, as their type stubs are.
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and fixtures/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE_DIR / "bundled").is_dir()
ASSETS_DIR = PACKAGE_DIR / "bundled" if INSTALLED else PACKAGE_DIR.parent
DATA_DIR = open_data_folder()
# The folder that was named for the data, if it is synchronised or on the network and DATA_DIR stands in for it.
SYNCED_DIR = named_data_folder() if named_data_folder() != DATA_DIR else None

DEBUG = False
SECRET_KEY = environment.shared_secret_key() or secret_key(DATA_DIR)

# Addresses. A laptop's changes from hall to hall, so any host name is accepted until a public one is named.

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if SESSION_COOKIE_SECURE else None
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SESSION_COOKIE_SECURE
SECURE_REDIRECT_EXEMPT = [r"^health/$"]  # asked from the machine itself, past the proxy
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if SESSION_COOKIE_SECURE else 0
# Browsers ignore this header over plain HTTP, and complain of it in their console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
SECURE_REFERRER_POLICY = "same-origin"  # "no-referrer" would break the CSRF check

# The application

INSTALLED_APPS = [
    "tournament",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
]
MIDDLEWARE = [
    "tournament.web.page_cache.answer_public_pages",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournament.web.language.choose_language",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournament.web.bodies.refuse_unfit_bodies",
    "tournament.plans.middleware.HideRehearsals",
    "tournament.web.errors.RefusalMiddleware",
]
ROOT_URLCONF = "tournament.urls"
WSGI_APPLICATION = "tournament.wsgi.application"
CSRF_FAILURE_VIEW = "tournament.web.errors.csrf_failure"

# Room for a form that names every team of the largest event. Most routes take far less: see web/bodies.py.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 100_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1000  # Above the limit of a roster, which is refused in plainer words.

# Database

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Jobs run on Celery workers if this names a broker, and otherwise on a thread.

REDIS_URL = environment.redis_url()

# Accounts

AUTH_USER_MODEL = "tournament.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
SESSION_COOKIE_NAME = "touyou_session"  # cookies ignore the port, so other programs on a laptop share the jar

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournament.web.language.singles_in_templates",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tournament.hall.views.tags",
                "tournament.web.fragments",
                "tournament.web.tags",
            ],
            "libraries": {"backups": "tournament.backups.views.tags", "check_in": "tournament.signup.views.tags"},
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",  # for a team's page alone
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"environment": "tournament.web.jinja.environment"},
    },
]
FORM_RENDERER = "tournament.web.forms.Renderer"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [PACKAGE_DIR / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "中文"), ("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = environment.time_zone()

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["tournament.web.api_parsing.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tournament.web.api_errors.handle",
    "COERCE_DECIMAL_TO_STRING": False,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Touyou",
    "DESCRIPTION": "Tournaments of Chinese card games.",
    "VERSION": __version__,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "tournament.web.api_rules.add_rule_schemas",
    ],
}

# Errors

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "masked": {"()": "tournament.core.logs.MaskingFormatter", "fmt": "%(asctime)s %(name)s: %(message)s"}
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "masked"},
        "file": {
            "class": "tournament.core.logs.SharedFileHandler",
            "formatter": "masked",
            "filename": DATA_DIR / "errors.log",
            "encoding": "utf-8",
            "maxBytes": 5 * 1024 * 1024,
            "backupCount": 2,
            "delay": True,
        },
    },
    "root": {"handlers": ["console", "file"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},  # Django would warn of every refusal and wrong address
}
