"""Django settings. Everything that varies comes from the environment: see docs/deployment.md."""

from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.utils.functional import lazy

from annotator import home
from annotator.api.schema_settings import SPECTACULAR_SETTINGS  # noqa: F401
from predictor import bundled

django_stubs_ext.monkeypatch()
env = environ.Env()

HOME = home.HOME
PUBLIC_URL: str = env.str("LOCATIVE_URL", "").rstrip("/")
REDIS_URL: str = env.str("REDIS_URL", "")

DEBUG = False
SECRET_KEY = lazy(home.secret_key, str)()  # lazy: the first start settles it after this is read

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL:
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise SystemExit(f"LOCATIVE_URL is “{PUBLIC_URL}”; it must be like https://example.org")
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc.lower()}"]
elif _served := env.str("LOCATIVE_SERVED_HOST", ""):  # `serve` passes on its --host
    ALLOWED_HOSTS.append("*" if _served in ("0.0.0.0", "::") else _served)
_is_https = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _is_https
if _is_https:
    SECURE_SSL_HOST = _public.netloc
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "locative.sqlite3"}
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["ENGINE"] = "annotator.postgresql"
    # Fail fast while the database restarts; annotators' browsers send again by themselves.
    # Of all statements, only those of database.run_prepared can be prepared.
    _defaults = {"connect_timeout": 5, "prepare_threshold": 0}
    _database["OPTIONS"] = _defaults | _database.get("OPTIONS", {})
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "annotator",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "annotator.compression.StaticGZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotator.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "annotator.middleware.Common",
    "annotator.middleware.SmallForms",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "annotator.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [bundled.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [bundled.STATIC]
WHITENOISE_USE_FINDERS = True  # no collectstatic step
MEDIA_ROOT = HOME / "files"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if _bucket := env.str("LOCATIVE_S3_BUCKET", ""):
    # The address and credentials come from the usual AWS_* variables.
    _name, _, _prefix = _bucket.partition("/")
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {"bucket_name": _name, "location": _prefix, "max_memory_size": 8 * 2**20},
    }

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]

TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotator.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["annotator.api.wire.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["annotator.api.wire.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "annotator.api.wire.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "annotator.api.errors.reply_to_error",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "annotator.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # The demo sets this for its child processes, whose chatter would push its links out of view.
    "loggers": {"annotator": {"level": "WARNING" if "LOCATIVE_QUIET" in env else "INFO"}},
}
