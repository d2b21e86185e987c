"""Exports, which run as jobs."""

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.exports.api.workbooks import XLSX, Download, attachment_response
from tournament.exports.queries.jobs import find_job
from tournament.exports.services import export_event
from tournament.exports.workbooks import Workbook
from tournament.models import Job, JobState
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import Serializer


class JobSerializer(Serializer):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(JobState.values)
    progress = serializers.FloatField(help_text="The share done, from 0 to 1.")
    url = serializers.CharField(allow_null=True, help_text="The path of the file, once the job is done.")


def job_json(job: Job, slug: str) -> dict[str, object]:
    url = reverse("api:job-file", args=[slug, job.pk]) if job.done else None
    return {"id": job.pk, "state": job.state, "progress": round(job.progress, 3), "url": url}


class Exports(APIView):
    @described("export_event", gives=JobSerializer, status=202)
    def post(self, request: Request, slug: str) -> Response:
        """Starts the book of results: standings, units, cross tables and brackets, every round and the rules."""
        return Response(job_json(export_event(*as_organizer(request, slug)), slug), 202)


class OneJob(APIView):
    @described("read_job", gives=JobSerializer)
    def get(self, request: Request, slug: str, job_id: int) -> Response:
        """How far a job has come. It is removed after a day, or once the event has several newer ones."""
        event, _actor = as_organizer(request, slug)
        return Response(job_json(find_job(event, job_id), slug), headers={"Cache-Control": "no-store"})


class JobFile(Download):
    @described("download_job_file", gives=OpenApiTypes.BINARY, status=(200, XLSX))
    def get(self, request: Request, slug: str, job_id: int) -> HttpResponse:
        """The file that a finished job made."""
        event, _actor = as_organizer(request, slug)
        job = find_job(event, job_id, with_file=True)
        return attachment_response(Workbook(job.filename, bytes(job.content)))
