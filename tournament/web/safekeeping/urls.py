from django.urls import path

from tournament.web.safekeeping import backups, events

app_name = "safekeeping"

urlpatterns = [
    path("backups/", backups.overview, name="backups"),
    path("backups/now/", backups.back_up_now, name="back-up"),
    path("backups/<str:name>/restore/", backups.restore, name="restore"),
    path("import/", events.import_event, name="import"),
    path("o/<slug:slug>/settings/archive/", events.archive, name="archive"),
    path("o/<slug:slug>/settings/erase-phones/", events.erase, name="erase-phones"),
]
