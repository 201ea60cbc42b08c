"""One set of settings for every installation. docs/hosting.md lists the environment variables that vary them."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from campaign.hosting import environment

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static and fixtures inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
SHIPPED_PACKS = ASSETS / "fixtures"
DATA = environment.data_folder()
BACKUP_COPIES = environment.backup_copies()
SECRET_KEY = environment.secret_key(DATA)
DEBUG = environment.developing()

# Addresses. `serve --lan` hands its own to the workers through the environment, the best for phones first.
PUBLIC_URL = environment.public_url()
LAN_URL, ALLOWED_HOSTS = environment.addresses()
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

BEHIND_PROXY = PUBLIC_URL.startswith("https:")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BEHIND_PROXY
SECURE_REDIRECT_EXEMPT = [r"^health/$"]  # a check on loopback comes past the proxy
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_PROXY else 0
# HSTS covers this name alone: its subdomains, and the browsers' preload list, are for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SILENCED_SYSTEM_CHECKS += ["staticfiles.W004"]  # `serve` makes the folder of bundles
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_PROXY else None  # over http, browsers only complain of it
CSRF_COOKIE_HTTPONLY = True
if BEHIND_PROXY:  # with this prefix, no other site under the same domain can plant them
    SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "__Host-sessionid", "__Host-csrftoken"

INSTALLED_APPS = [
    "campaign.web.admin_config.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "django_htmx",
    "template_partials",
    "campaign",
    "campaign.accounts",
    "campaign.ledger",
    "campaign.packs",
    "campaign.leagues",
    "campaign.news",
    "campaign.stories",
    "campaign.editor",
    "campaign.archives",
    "campaign.devtools",
    "rosters",
    "exploration",
    "exploration.expeditions",
    "events",
]
GAMES = ["exploration.game.WarbandGame", "exploration.expeditions.game.ExpeditionGame", "events.game.MapGame"]
# Each worker calls each of these every few seconds, in a thread of its own.
CHORES = ["campaign.news.posting.post_news", "campaign.news.mailing.mail_reminders"]
WEBHOOK_ORIGINS = environment.webhook_origins()
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaign.web.middleware.StrictHeadersMiddleware",
    "campaign.web.health.LostDatabaseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "campaign.web.limits.LimitsMiddleware",
    "campaign.accounts.allowances.ThrottledMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.web.direction.DirectionMiddleware",
    "campaign.accounts.sessions.SignedOutMiddleware",
    "campaign.rulebook.middleware.BrokenRuleMiddleware",
    "campaign.web.middleware.OvertakenMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "campaign.urls"
WSGI_APPLICATION = "campaign.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.leagues.tags.terms",
            ],
            "builtins": [
                "campaign.web.tags",
                "campaign.leagues.tags",
                "campaign.editor.publishing.tags",
                "campaign.news.tags",
                "campaign.stories.tags",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
# The editor's largest shipped form has under a thousand fields. This leaves room for house rules to grow it.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_MEMORY_SIZE = 2_500_000  # of a form without its files
LARGEST_REQUEST = 10_000_000  # with them
# By how the path ends: a campaign's archive, a photo or a backup, and the rest of its form.
LARGEST_REQUESTS = {"/import-campaign/": 100_010_000, "/pictures/new/": 25_010_000, "/restore-backup/": 200_010_000}
FORM_RENDERER = "campaign.web.forms.FormRenderer"
DATA_UPLOAD_MAX_NUMBER_FILES = 250  # more than a pack may have, so that it is our message that says so

DATABASES = {"default": environment.database(DATA)}
CACHES = {
    "default": {
        "BACKEND": f"django.core.cache.backends.{'dummy.DummyCache' if DEBUG else 'locmem.LocMemCache'}",
        "OPTIONS": {"MAX_ENTRIES": 20},
    },
    # In files, as the worker that is asked may not be the one that does the job.
    "progress": {"BACKEND": "django.core.cache.backends.filebased.FileBasedCache", "LOCATION": DATA / "progress"},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "campaign.accounts.backends.PasswordBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # a season
PASSWORD_RESET_TIMEOUT = 24 * 3600

_smtp = environment.smtp()
EMAIL_HOST, EMAIL_PORT = _smtp.host, _smtp.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp.user, _smtp.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.security == "starttls", _smtp.security == "tls"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _smtp.sender or "wyrdledger@localhost"

# A club shares one address, so a lock is on a name at an address: one forgetful player shuts nobody else out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_USERNAME_CALLABLE = "campaign.accounts.throttling.attempted_name"
AXES_CLIENT_IP_CALLABLE = "campaign.accounts.throttling.client_address"
AXES_LOCKOUT_CALLABLE = "campaign.accounts.throttling.locked_out"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],  # not 'none': browsers differ on which directive governs the map's <use>
        **{f"{unused}-src": ["'none'"] for unused in ("font", "frame", "media", "object")},
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

STATIC_URL = "/static/"
BUNDLES = DATA / "bundles"
STATICFILES_DIRS = [ASSETS / "static", BUNDLES]
STATIC_ROOT = DATA / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False  # the site is in English alone
TIME_ZONE = "UTC"
USE_TZ = True

# With DEBUG off, Django would only send errors by email.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "filters": {"outages": {"()": "campaign.hosting.outages.InOneLine"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A missing page or a mistyped password is nothing for the admin to act on.
        "django.request": {"level": "ERROR", "filters": ["outages"]},
        "axes": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},  # each request that meets a lost database logs the cause already
    },
}
