from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Someone who can sign in. What they may do in a campaign is a matter for its `Member` row."""
