"""The blank roster that an organizer hands round."""

import io

import openpyxl
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties

from scoring.messages import pgettext
from tournament.core.words import gettext as _
from tournament.exports.workbooks.books import Workbook
from tournament.exports.workbooks.text import cell_text, file_name_part
from tournament.teams.rosters.roster import Size

ROWS = 64
TEAMS_OF_A_TEAM_EVENT = 3

_HEADER_ROW = 3
_DUTY_COLUMN = 4
_LINE = Side(style="thin", color="999999")


def blank_roster(title: str, size: Size) -> Workbook:
    """Give each team a row, or in a team event a row for each of its people."""
    columns = [(_("No."), 6), (_("Unit"), 24), *_people_columns(size)]
    duties = _duties(size) if size.is_team_event else []
    rows = TEAMS_OF_A_TEAM_EVENT * len(duties) or ROWS
    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = _("Entry list")
    hint = _(
        "One team to a row. Only the names are required; phone numbers are never shown in public.",
        pgettext(
            "singles", "One player to a row. Only the names are required; phone numbers are never shown in public."
        ),
    )
    if duties:
        hint = _("Fill in one block for each entry. A leader who plays is listed again among the players.")
    for row, text, font in (1, title, Font(size=16, bold=True)), (2, hint, Font(color="666666")):
        line = sheet.cell(row, 1, cell_text(text))
        line.data_type = "s"
        line.font = font
        line.alignment = Alignment(horizontal="center", vertical="center", wrap_text=True)
        sheet.merge_cells(start_row=row, start_column=1, end_row=row, end_column=len(columns))
        sheet.row_dimensions[row].height = 32
    for column, (heading, width) in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
        for number in range(rows + 1):
            cell = sheet.cell(_HEADER_ROW + number, column)
            cell.border = Border(_LINE, _LINE, _LINE, _LINE)
            cell.alignment = Alignment(horizontal="center", vertical="center")
            sheet.row_dimensions[_HEADER_ROW + number].height = 22
            if number == 0:
                cell.value, cell.font, cell.fill = heading, Font(bold=True), PatternFill("solid", fgColor="EEEEEE")
            elif column == 1:
                cell.value = (number - 1) // (len(duties) or 1) + 1
            elif duties and column == _DUTY_COLUMN:
                cell.value = duties[(number - 1) % len(duties)]
            else:
                cell.number_format = "@"  # Or Excel shows a phone number as 1.99E+10.
    for top in range(_HEADER_ROW + 1, _HEADER_ROW + rows, len(duties)) if duties else ():
        for column in range(1, _DUTY_COLUMN):
            sheet.merge_cells(start_row=top, start_column=column, end_row=top + len(duties) - 1, end_column=column)
    sheet.freeze_panes = f"A{_HEADER_ROW + 1}"
    sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"
    sheet.page_setup.paperSize = sheet.PAPERSIZE_A4
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    content = io.BytesIO()
    workbook.save(content)
    return Workbook(f"{file_name_part(title)} {sheet.title}.xlsx".lstrip(), content.getvalue())


def _duties(size: Size) -> list[str]:
    players = (_("Player %(place)s") % {"place": place + 1} for place in range(size.players))
    return [_("Leader"), *players, *(_("Reserve %(place)s") % {"place": place + 1} for place in range(size.reserves))]


def _people_columns(size: Size) -> list[tuple[str, int]]:
    if size.players == 1:
        return [(_("Player"), 20), (_("Phone"), 20)]
    columns = [(_("Team name (optional)"), 20)]
    if size.is_team_event:
        return [*columns, (_("Role"), 12), (_("Player"), 20), (_("Phone"), 20)]
    for place in range(1, size.players + 1):
        columns += [(_("Player %(place)s") % {"place": place}, 14), (_("Phone %(place)s") % {"place": place}, 16)]
    return columns
