from django.db import models


class Banner(models.Model):
    campaign = models.ForeignKey("leagues.Campaign", models.PROTECT, related_name="+")
    motto = models.TextField()
    cloth = models.BinaryField()

    def __str__(self):
        return self.motto
