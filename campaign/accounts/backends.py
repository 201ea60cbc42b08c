from django.contrib.auth.backends import ModelBackend


class PasswordBackend(ModelBackend):
    """Django's own. Stored sessions name it by this path, so without it an upgrade would sign everyone out."""
