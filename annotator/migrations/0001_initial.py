import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotator.models.studies


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("title", models.CharField(max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("simulated", models.BooleanField(default=False, editable=False)),
                ("steps_done", models.JSONField(blank=True, default=list, editable=False)),
                (
                    "revision",
                    models.CharField(
                        default=annotator.models.studies.random_key, editable=False, max_length=24
                    ),
                ),
                (
                    "answers_per_pair",
                    models.PositiveIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "objects_per_image",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "max_pairs_per_image",
                    models.PositiveIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "pairs_per_participant",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "reservation_minutes",
                    models.FloatField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                    ),
                ),
                (
                    "suggestions",
                    models.CharField(
                        choices=[("off", "Off"), ("on", "On")], default="off", max_length=3
                    ),
                ),
                (
                    "control_share",
                    models.FloatField(
                        default=0.2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "consensus",
                    models.CharField(
                        choices=[
                            ("any", "Any"),
                            ("majority", "Majority"),
                            ("weighted", "Weighted"),
                        ],
                        default="majority",
                        max_length=10,
                    ),
                ),
                (
                    "gold_share",
                    models.FloatField(
                        default=0.1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(0.5),
                        ],
                    ),
                ),
                (
                    "practice_pass_share",
                    models.FloatField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "vocabulary_data",
                    models.JSONField(default=annotator.models.studies.default_vocabulary),
                ),
                (
                    "language",
                    models.CharField(
                        default="en",
                        max_length=12,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?\\Z",
                                "Give a language code, such as en, fr or pt-BR.",
                            )
                        ],
                    ),
                ),
                (
                    "sentence",
                    models.CharField(
                        default="The {subject} is {preposition} the {object}", max_length=300
                    ),
                ),
                ("label_names", models.JSONField(blank=True, default=dict)),
                ("ask_best", models.BooleanField(default=False)),
                ("instructions", models.TextField(blank=True, max_length=20000)),
                ("consent", models.TextField(blank=True, max_length=50000)),
                (
                    "entry",
                    models.CharField(
                        choices=[("link", "Link"), ("invitation", "Invitation")],
                        default="link",
                        max_length=10,
                    ),
                ),
                (
                    "join_key",
                    models.CharField(
                        default=annotator.models.studies.random_key, editable=False, max_length=24
                    ),
                ),
                (
                    "platform",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("prolific", "Prolific"),
                            ("sona", "SONA"),
                            ("connect", "CloudResearch Connect"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "id_parameter",
                    models.CharField(
                        blank=True,
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9_.-]+\\Z",
                                "Give only the parameter's name, such as PROLIFIC_PID.",
                            )
                        ],
                    ),
                ),
                ("completion_url", models.CharField(blank=True, max_length=1000)),
                ("completion_code", models.CharField(blank=True, max_length=100)),
                ("no_consent_url", models.CharField(blank=True, max_length=1000)),
                ("no_consent_code", models.CharField(blank=True, max_length=100)),
                ("screened_out_url", models.CharField(blank=True, max_length=1000)),
                ("screened_out_code", models.CharField(blank=True, max_length=100)),
                ("no_work_url", models.CharField(blank=True, max_length=1000)),
                ("no_work_code", models.CharField(blank=True, max_length=100)),
            ],
            options={
                "verbose_name_plural": "studies",
            },
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=30)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("digest", models.CharField(max_length=64)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("adopted", "Put in use"),
                            ("borrowed", "Borrowed"),
                            ("worse", "Worse on held-out images"),
                            ("unproven", "Too little evidence to replace the one in use"),
                            ("kept_out", "Another version or kind was chosen by hand"),
                        ],
                        max_length=10,
                    ),
                ),
                ("borrowed_from", models.CharField(blank=True, max_length=100)),
                ("answers", models.PositiveIntegerField()),
                ("assisted_answers", models.PositiveIntegerField(default=0)),
                ("beats_commonest", models.BooleanField()),
                ("held_out_answers", models.PositiveIntegerField(default=0)),
                ("accuracy", models.FloatField(blank=True, null=True)),
                ("previous_accuracy", models.FloatField(blank=True, null=True)),
                ("commonest_accuracy", models.FloatField(blank=True, null=True)),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="model_versions",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("couple", models.BigIntegerField()),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("work", "Work"),
                            ("gold", "Gold"),
                            ("practice", "Practice"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="work",
                        max_length=10,
                    ),
                ),
                ("wanted", models.PositiveIntegerField()),
                ("taken", models.PositiveIntegerField(default=0)),
                ("extra", models.PositiveIntegerField(default=0)),
                ("returned", models.BooleanField(default=False)),
                ("position", models.BigIntegerField()),
                ("gold_right", models.TextField(blank=True)),
                ("gold_wrong", models.TextField(blank=True)),
                ("gold_note", models.TextField(blank=True, max_length=1000)),
                ("final", models.TextField(blank=True)),
                ("changed_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pseudonym", models.CharField(max_length=100)),
                ("external_id", models.CharField(blank=True, max_length=200)),
                ("simulated", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("practice", "Practice"),
                            ("working", "Working"),
                            ("finished", "Finished"),
                            ("screened_out", "Screened Out"),
                        ],
                        default="practice",
                        max_length=12,
                    ),
                ),
                ("outcome", models.CharField(blank=True, max_length=12)),
                ("excluded", models.BooleanField(default=False)),
                ("exclusion_reason", models.CharField(blank=True, max_length=500)),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                ("answered", models.PositiveIntegerField(default=0)),
                ("pairs_held", models.PositiveIntegerField(default=0)),
                ("edits", models.PositiveIntegerField(default=0)),
                ("fresh_cursor", models.BigIntegerField(default=0)),
                ("returned_cursor", models.BigIntegerField(default=0)),
                ("last_seen", models.DateTimeField(blank=True, null=True)),
                ("reserved_until", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="RateCounter",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.IntegerField()),
                ("ends_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="SecretKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
            },
        ),
        migrations.CreateModel(
            name="Ledger",
            fields=[
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ledger",
                        serialize=False,
                        to="annotator.study",
                    ),
                ),
                ("tickets", models.BigIntegerField(default=0)),
                ("last_returned", models.BigIntegerField(default=0)),
                ("pair_count", models.BigIntegerField(default=0)),
                ("participant_count", models.BigIntegerField(default=0)),
                ("edits", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ModelReport",
            fields=[
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotator.study",
                    ),
                ),
                ("figures", models.JSONField()),
                ("made_at", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotator.study",
                    ),
                ),
                ("version", models.BigIntegerField()),
                ("edits", models.BigIntegerField()),
                ("design", models.CharField(max_length=64)),
                ("last_decision", models.BigIntegerField()),
                ("read_at", models.DateTimeField()),
                ("seconds", models.FloatField()),
                ("size", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("import", "Import"),
                            ("train", "Train"),
                            ("suggest", "Suggest"),
                            ("review", "Review"),
                            ("release", "Release"),
                            ("copy", "Copy"),
                            ("delete", "Delete"),
                        ],
                        max_length=10,
                    ),
                ),
                ("arguments", models.JSONField(blank=True, default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=8,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("step", models.CharField(blank=True, max_length=200)),
                ("done", models.BigIntegerField(default=0)),
                ("total", models.BigIntegerField(default=0)),
                ("result", models.JSONField(blank=True, default=dict)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("alive_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Reader"), (2, "Reviewer"), (3, "Owner")]
                    ),
                ),
                ("invitee", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "issuer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Image",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=500)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("file", models.CharField(blank=True, max_length=200)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="images",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Figure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=250)),
                ("digest", models.CharField(max_length=32)),
                ("packed", models.BinaryField()),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="figures",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ConsentText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consent_texts",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Reader"), (2, "Reviewer"), (3, "Owner")]
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="annotator.study",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelFile",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="file",
                        serialize=False,
                        to="annotator.modelversion",
                    ),
                ),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "pair",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="suggestion",
                        serialize=False,
                        to="annotator.pair",
                    ),
                ),
                ("ranked", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="pair",
            name="image",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairs",
                to="annotator.image",
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairs",
                to="annotator.study",
            ),
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("final", "Set the final answer"),
                            ("reopen", "Removed the final answer"),
                            ("more", "Asked for more answers"),
                            ("withdraw", "Withdrew the pair"),
                            ("restore", "Made it ordinary work again"),
                            ("dismiss", "Dismissed the reports"),
                            ("gold", "Made it a gold check"),
                            ("practice", "Made it a practice pair"),
                        ],
                        max_length=8,
                    ),
                ),
                ("prepositions", models.TextField(blank=True)),
                ("reviewer", models.CharField(max_length=100)),
                ("decided_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="annotator.pair",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scorecard",
            fields=[
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="scorecard",
                        serialize=False,
                        to="annotator.participant",
                    ),
                ),
                ("flags", models.PositiveSmallIntegerField()),
                ("answers", models.PositiveIntegerField()),
                ("agreement", models.FloatField(null=True)),
                ("gold_share", models.FloatField(null=True)),
                ("median_seconds", models.FloatField(null=True)),
                ("none_share", models.FloatField(null=True)),
                ("sameness", models.FloatField(null=True)),
                ("contradict_share", models.FloatField(null=True)),
                ("details", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="participant",
            name="consent",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                to="annotator.consenttext",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="study",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="annotator.study",
            ),
        ),
        migrations.CreateModel(
            name="Pass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("is_first", models.BooleanField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passes",
                        to="annotator.participant",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "passes",
            },
        ),
        migrations.CreateModel(
            name="PersonalLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=annotator.models.studies.random_key,
                        editable=False,
                        max_length=24,
                        unique=True,
                    ),
                ),
                ("pending_name", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "participant",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="personal_links",
                        to="annotator.participant",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="personal_links",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Region",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("label", models.CharField(max_length=200)),
                ("x0", models.FloatField()),
                ("y0", models.FloatField()),
                ("x1", models.FloatField()),
                ("y1", models.FloatField()),
                ("score", models.FloatField(blank=True, null=True)),
                (
                    "image",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="regions",
                        to="annotator.image",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="pair",
            name="object",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="annotator.region"
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="subject",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotator.region",
            ),
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField()),
                ("details", models.JSONField()),
                ("counts", models.JSONField()),
                ("file", models.CharField(blank=True, max_length=200)),
                ("size", models.BigIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("retracted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "job",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.job",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="releases",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reviewer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pseudonym", models.CharField(max_length=100)),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviewers",
                        to="annotator.study",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "issuer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_in_link",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("work", "Work"), ("gold", "Gold"), ("practice", "Practice")],
                        db_default="work",
                        max_length=8,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("answered", "Answered"),
                            ("skipped", "Skipped"),
                            ("released", "Released"),
                        ],
                        db_default="open",
                        max_length=8,
                    ),
                ),
                ("turn", models.BigIntegerField(db_default=0)),
                (
                    "arm",
                    models.CharField(
                        choices=[
                            ("plain", "Plain"),
                            ("assisted", "Assisted"),
                            ("control", "Control"),
                        ],
                        db_default="plain",
                        max_length=8,
                    ),
                ),
                ("suggestions", models.TextField(blank=True, db_default="")),
                ("prepositions", models.TextField(blank=True, db_default="")),
                ("best", models.TextField(blank=True, db_default="")),
                ("seconds", models.FloatField(blank=True, null=True)),
                ("late", models.BooleanField(db_default=False)),
                ("correct", models.BooleanField(blank=True, null=True)),
                ("tries", models.PositiveSmallIntegerField(db_default=0)),
                (
                    "problem",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("wrong_box", "Wrong Box"),
                            ("wrong_label", "Wrong Label"),
                            ("unsuitable", "Unsuitable photo"),
                        ],
                        db_default="",
                        max_length=12,
                    ),
                ),
                ("note", models.TextField(blank=True, db_default="")),
                ("answered_at", models.DateTimeField(blank=True, null=True)),
                ("changed_at", models.DateTimeField(blank=True, null=True)),
                ("revision", models.BigIntegerField(db_default=0)),
                ("pass_number", models.BigIntegerField(blank=True, null=True)),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="tasks",
                        to="annotator.pair",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="annotator.participant",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelState",
            fields=[
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotator.study",
                    ),
                ),
                ("kind", models.CharField(default="auto", max_length=30)),
                ("frozen", models.BooleanField(default=False)),
                ("trusted", models.BooleanField(default=False)),
                ("tried_answers", models.PositiveIntegerField(default=0)),
                ("tried_exclusions", models.BigIntegerField(default=0)),
                ("suggested_from", models.CharField(blank=True, max_length=100)),
                (
                    "in_use",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.modelversion",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state"], name="job_states"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")),
                fields=("study", "kind"),
                name="one_run_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="image",
            constraint=models.UniqueConstraint(fields=("study", "name"), name="one_image_a_name"),
        ),
        migrations.AddConstraint(
            model_name="figure",
            constraint=models.UniqueConstraint(fields=("study", "name"), name="one_figure_a_name"),
        ),
        migrations.AddConstraint(
            model_name="consenttext",
            constraint=models.UniqueConstraint(
                fields=("study", "version"), name="one_consent_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("study", "user"), name="one_role_a_study"),
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(
                fields=("study", "number"), name="one_model_a_number"
            ),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="study",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scorecards",
                to="annotator.study",
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                condition=models.Q(("reserved_until__isnull", False)),
                fields=["reserved_until"],
                name="participant_reservations",
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("study", "pseudonym"), name="one_pseudonym"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("external_id", ""), _negated=True),
                fields=("study", "external_id"),
                name="one_participant_an_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="region",
            constraint=models.UniqueConstraint(
                fields=("image", "number"), name="one_region_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="region",
            constraint=models.CheckConstraint(
                condition=models.Q(("x0__lt", models.F("x1")), ("y0__lt", models.F("y1"))),
                name="region_has_area",
            ),
        ),
        migrations.AddIndex(
            model_name="pair",
            index=models.Index(fields=["study", "couple"], name="pair_couples"),
        ),
        migrations.AddIndex(
            model_name="pair",
            index=models.Index(
                condition=models.Q(("taken__lt", models.F("wanted"))),
                fields=["study", "returned", "position"],
                name="pair_open_places",
            ),
        ),
        migrations.AddIndex(
            model_name="pair",
            index=models.Index(
                condition=models.Q(("role", "work"), _negated=True),
                fields=["study", "role", "couple"],
                name="pair_set_aside",
            ),
        ),
        migrations.AddConstraint(
            model_name="pair",
            constraint=models.UniqueConstraint(
                fields=("subject", "object"), name="one_pair_an_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="pair",
            constraint=models.CheckConstraint(
                condition=models.Q(("subject", models.F("object")), _negated=True),
                name="pair_has_two_objects",
            ),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(
                fields=("study", "number"), name="one_release_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewer",
            constraint=models.UniqueConstraint(
                fields=("study", "user"), name="one_reviewer_a_user"
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewer",
            constraint=models.UniqueConstraint(
                fields=("study", "pseudonym"), name="one_reviewer_a_name"
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("state", "open")),
                fields=["study", "participant"],
                name="task_open",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("problem", ""), _negated=True),
                fields=["study", "pair"],
                name="task_problems",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                fields=("participant", "pair"), name="one_task_a_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.CheckConstraint(
                condition=models.Q(("prepositions", ""), ("state", "answered"), _negated=True),
                name="answer_has_words",
            ),
        ),
        migrations.AddIndex(
            model_name="scorecard",
            index=models.Index(
                fields=[
                    "study",
                    "-flags",
                    "agreement",
                    "participant",
                    "answers",
                    "gold_share",
                    "median_seconds",
                    "none_share",
                    "sameness",
                    "contradict_share",
                ],
                name="scorecard_order",
            ),
        ),
    ]
