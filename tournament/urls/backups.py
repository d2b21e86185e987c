from django.urls import path

from tournament.backups.views import archives, backups

app_name = "backups"

urlpatterns = [
    path("backups/", backups.overview, name="backups"),
    path("backups/now/", backups.back_up_now, name="back-up"),
    path("backups/stick/", backups.restore_from_stick, name="stick"),
    path("backups/<str:name>/restore/", backups.restore, name="restore"),
    path("backups/deleted/<slug:address>/erase-phones/", backups.erase_deleted, name="erase-deleted"),
    path("k/account/<slug:token>/restore/", backups.restore_at_first_start, name="first-start"),
    path("import/", archives.import_event, name="import"),
    path("o/<slug:slug>/settings/archive/", archives.archive, name="archive"),
    path("o/<slug:slug>/settings/erase-phones/", archives.erase, name="erase-phones"),
]
