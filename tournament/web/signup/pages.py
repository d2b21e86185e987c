from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect("public:round", slug)
