# ruff: noqa: RUF012
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("name", models.CharField(max_length=100)),
                ("key", models.CharField(max_length=400, unique=True)),
                ("is_organiser", models.BooleanField(default=False)),
                ("token_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("stored_attempts", models.IntegerField(default=0)),
                ("stored_bytes", models.BigIntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret_hash", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("expires", models.DateTimeField()),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hole", models.CharField(max_length=255)),
                ("language", models.CharField(max_length=100)),
                ("submitted", models.DateTimeField()),
                ("state", models.CharField(db_index=True, default="queued", max_length=12)),
                ("verdict", models.CharField(blank=True, max_length=20)),
                ("size", models.IntegerField()),
                ("stored", models.CharField(blank=True, max_length=255)),
                ("grounds", models.CharField(blank=True, max_length=64)),
                ("report", models.JSONField(default=dict)),
                ("source", models.BinaryField()),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["account", "hole"], name="server_atte_account_c85176_idx"),
                    models.Index(fields=["hole", "grounds"], name="server_atte_hole_7b97ac_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hole", models.CharField(max_length=255)),
                ("language", models.CharField(max_length=100)),
                ("source", models.BinaryField()),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("account", "hole", "language"), name="one_draft"
                    )
                ],
            },
        ),
    ]
