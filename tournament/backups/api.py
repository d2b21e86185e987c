"""Event archives, backups, and erasing phone numbers."""

import io
from collections.abc import Mapping
from typing import IO, Any, cast

from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.messages import gettext_noop
from tournament.backups.queries import backups
from tournament.backups.queries.archive import archive_of
from tournament.backups.services import making, restoring
from tournament.backups.services.archive_import import import_archive
from tournament.backups.services.erasing import erase_phones, erase_phones_of_deleted, find_deleted
from tournament.core.refusals import InvalidState
from tournament.core.words import translate
from tournament.exports.workbooks.text import file_name_part
from tournament.state.changes import Actor
from tournament.web.api import as_organizer, described, signed_in
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, query
from tournament.web.api_rules import RulesField


class Unparsed(parsers.BaseParser):
    """An archive may be larger than other requests, and has a reader of its own."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return {"file": stream}


class ImportQuery(Serializer):
    slug = serializers.CharField(help_text="The address that the event is to have.")


class ImportedSerializer(Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    rules = RulesField()


class ErasedSerializer(Serializer):
    erased = serializers.IntegerField()


class HeldEventSerializer(Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    round = serializers.IntegerField(help_text="The last that is published; 0 before the first.")
    finished = serializers.BooleanField()


class BackupSerializer(Serializer):
    name = serializers.CharField()
    at = serializers.DateTimeField()
    occasion = serializers.ChoiceField([occasion.value for occasion in backups.BackupOccasion])
    size = serializers.IntegerField(help_text="In bytes.")


class ListedBackupSerializer(BackupSerializer):
    events = HeldEventSerializer(many=True, help_text="Only your own, unless you may restore.")


class SecondFolderSerializer(Serializer):
    folder = serializers.CharField(allow_blank=True, help_text="A whole path on the server. Empty for none.")


class BackupsSerializer(Serializer):
    backups = ListedBackupSerializer(many=True)
    second_folder = serializers.CharField(allow_blank=True, help_text="Empty unless you may restore.")
    offered_folder = serializers.CharField(allow_blank=True, help_text="A synchronised one, while there is no second.")
    may_restore = serializers.BooleanField()
    warnings = serializers.ListField(child=serializers.CharField())


class RestoredSerializer(Serializer):
    replaced = serializers.CharField(allow_blank=True, help_text="The backup of what was replaced, if anything was.")


class Archive(APIView):
    @described("read_archive", gives=OpenApiTypes.OBJECT)
    def get(self, request: Request, slug: str) -> Response:
        """The whole event, with phone numbers and log but no secrets. For organizers only."""
        event, _actor = as_organizer(request, slug)
        if event.rehearsal_of_id:  # Once imported, it would be a public event with random results.
            raise InvalidState(gettext_noop("A rehearsal has no archive, as its results count for nothing."))
        filename = f"{file_name_part(event.name)} {slug}.touyou.json".lstrip()
        disposition = content_disposition_header(as_attachment=True, filename=filename)
        headers = {"Content-Disposition": disposition or "attachment", "Cache-Control": "no-store"}
        return Response(archive_of(event), headers=headers)


class Archives(APIView):
    parser_classes = [Unparsed]

    @described("import_archive", takes=OpenApiTypes.OBJECT, query=ImportQuery, gives=ImportedSerializer, status=201)
    def post(self, request: Request) -> Response:
        """Make an event of an archive. Its private links are new, so cards must be printed again."""
        user, slug = signed_in(request), query(request, ImportQuery)["slug"]
        file = cast(Mapping[str, IO[bytes]], request.data).get("file", io.BytesIO())
        return Response(ImportedSerializer(import_archive(user, slug, file)).data, 201)


class ErasePhones(APIView):
    @described("erase_phones", takes=ReasonSerializer, gives=ErasedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Of a finished event, for good, and from its backups too."""
        return Response({"erased": erase_phones(*as_organizer(request, slug), **body(request, ReasonSerializer))})


class EraseDeleted(APIView):
    @described("erase_phones_of_deleted_event", status=204)
    def post(self, request: Request, address: str) -> Response:
        """From the backups, for good. `address` is the slug that it had. For the first organizer only."""
        user = signed_in(request)
        making.check_may_restore(user)
        erase_phones_of_deleted(find_deleted(address), Actor.organizer(user))
        return Response(status=204)


class Backups(APIView):
    @described("list_backups", gives=BackupsSerializer)
    def get(self, request: Request) -> Response:
        """Newest first. For those who organize an event."""
        user = signed_in(request)
        making.check_may_back_up(user)
        may_restore = backups.may_restore(user)
        state = {
            "backups": [
                {**vars(backup), "name": backup.name, "events": events} for backup, events in backups.listed_for(user)
            ],
            "second_folder": (may_restore and backups.second_folder()) or "",
            "offered_folder": backups.offered_second_folder(user) or "",
            "may_restore": may_restore,
            "warnings": list(map(translate, backups.troubles())),
        }
        return Response(BackupsSerializer(state).data)

    @described("back_up", gives=BackupSerializer, status=201)
    def post(self, request: Request) -> Response:
        """Make a backup now."""
        return Response(BackupSerializer(making.back_up_now(signed_in(request))).data, 201)


class SecondFolder(APIView):
    @described("choose_second_folder", takes=SecondFolderSerializer, gives=SecondFolderSerializer)
    def put(self, request: Request) -> Response:
        """Copy backups to this folder too. For the installation's first organizer only."""
        user = signed_in(request)
        making.check_may_restore(user)
        making.choose_second_folder(user, body(request, SecondFolderSerializer)["folder"])
        return Response({"folder": str(backups.second_folder() or "")})


class Restore(APIView):
    @described("restore_backup", gives=RestoredSerializer)
    def post(self, request: Request, name: str) -> Response:
        """Take every event back to this backup; access stays as it is. For the installation's first organizer only.

        On PostgreSQL a backup is one event's archive, which is imported beside the event.
        """
        replaced = restoring.restore_backup(signed_in(request), name)
        return Response({"replaced": replaced.name if replaced else ""})
