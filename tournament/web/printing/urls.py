from django.urls import path

from tournament.web.printing import pages
from tournament.web.printing.registry import PRINT_OUTS

app_name = "printing"

urlpatterns = [
    path("", pages.index, name="index"),
    *(path(f"{each.key}/", pages.show, {"print_out": each}, name=each.key) for each in PRINT_OUTS),
]
