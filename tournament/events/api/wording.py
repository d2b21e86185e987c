"""The organizer's own words: on the rules page, in the programme, and the wording of certificates."""

from dataclasses import asdict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.events.queries.wording import certificate_wording_of, programme_wording_of, rules_text_of
from tournament.events.services import wording
from tournament.state.access import find_event
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, query, text


class RulesTextSerializer(Serializer):
    text = serializers.CharField(allow_blank=True, trim_whitespace=False, help_text="Plain text with line breaks.")


class NewRulesText(RulesTextSerializer, ReasonSerializer):
    pass


class CertificateSerializer(Serializer):
    title = text()
    footer = text()
    text = text(help_text="Blanks, in any part: {names} {unit} {team} {place} {event} {host} {venue} {date}.")


class NewCertificate(CertificateSerializer, ReasonSerializer):
    pass


class ProgrammeSerializer(Serializer):
    timetable = text(help_text="A line for each item, its time first: `8:30-9:15 Round 1`. Empty: as planned.")
    officials = text(help_text="A line for each post: `Chief referee: NAME`. Empty: the holders of referees' cards.")


class NewProgramme(ProgrammeSerializer, ReasonSerializer):
    pass


class RulesText(APIView):
    @described("read_rules_text", gives=RulesTextSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The organizer's own text on the public rules page."""
        return Response({"text": rules_text_of(find_event(slug))})

    @described("write_rules_text", takes=NewRulesText, gives=RulesTextSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """An empty text removes it."""
        wording.write_rules_text(*as_organizer(request, slug), **body(request, NewRulesText))
        return self.get(request, slug)


class Programme(APIView):
    @described("read_programme", gives=ProgrammeSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """What the organizer has written for the printed programme. For organizers only."""
        event, _actor = as_organizer(request, slug)
        return Response(asdict(programme_wording_of(event)))

    @described("word_programme", takes=NewProgramme, gives=ProgrammeSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Parts that are left out stay as they are."""
        wording.word_programme(*as_organizer(request, slug), **body(request, NewProgramme))
        return self.get(request, slug)


class Certificate(APIView):
    for_units = False

    @described("read_certificate", gives=CertificateSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The wording of the certificates. For organizers only."""
        event, _actor = as_organizer(request, slug)
        return Response(asdict(certificate_wording_of(event, for_units=self.for_units)))

    @described("word_certificates", takes=NewCertificate, gives=CertificateSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Parts that are left out stay as they are."""
        event, actor = as_organizer(request, slug)
        parts = body(request, NewCertificate)
        wording.word_certificates(event, actor, parts, parts.pop("reason", ""), for_units=self.for_units)
        return self.get(request, slug)

    @described("reset_certificates", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """Go back to the standard wording."""
        event, actor = as_organizer(request, slug)
        wording.reset_certificates(event, actor, **query(request, ReasonSerializer), for_units=self.for_units)
        return Response(status=204)


class UnitCertificate(Certificate):
    for_units = True

    @described("read_unit_certificate", gives=CertificateSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The wording of the units' certificates. For organizers only."""
        return super().get(request, slug)

    @described("word_unit_certificates", takes=NewCertificate, gives=CertificateSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """The text must have {unit}, and no part may have {names} or {team}."""
        return super().patch(request, slug)

    @described("reset_unit_certificates", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """Go back to the standard text, under the heading and closing lines of the other certificates."""
        return super().delete(request, slug)
