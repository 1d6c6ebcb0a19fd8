"""What all the servers of one installation must agree on."""

from django.db import models


class SecretKey(models.Model):
    """The key that the first server generated. There is one row."""

    value = models.CharField(max_length=200)

    def __str__(self) -> str:
        return "Secret key"
