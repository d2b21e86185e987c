from django.urls import path

from tournament.exports.views import printing
from tournament.exports.views.print_registry import PRINT_OUTS

app_name = "printing"

urlpatterns = [
    path("", printing.index, name="index"),
    *(path(f"{each.key}/", printing.show, {"print_out": each}, name=each.key) for each in PRINT_OUTS),
]
