"""Tables in each format, and an editor who uploads them without a browser."""

import csv
import secrets
from pathlib import Path

import odfdo
import openpyxl

from stack.service import wait_until
from stack.web import request
from tests.support.admin import Session, form_for

EXAMPLE = Path(__file__).parents[2] / "examples/miscellanies.csv"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def write_table(path, rows, *, encoding="utf-8", merged=(), hidden=(), **dialect):
    """For a workbook, `rows` may be several sheets by name. `merged` has ranges such as A2:A4."""
    sheets = rows if isinstance(rows, dict) else {"Sheet1": rows}
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, own in sheets.items():
            sheet = workbook.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in own:
                sheet.append(row)
            for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
                cell.data_type = "s"
            for cells in merged:
                sheet.merge_cells(cells)
        workbook.save(path)
    elif path.suffix == ".ods":
        document = odfdo.Document("spreadsheet")
        document.body.clear()
        for name, own in sheets.items():
            sheet = odfdo.Table(name)
            sheet.set_values(own)
            for cells in merged:
                sheet.set_span(cells)
            document.body.append(sheet)
        document.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(rows)
    return path


class Uploader(Session):
    def upload(self, name, contents, form=None):
        """The Tables tab that follows."""
        form = form_for(self.tab("tables"), "upload_table") if form is None else form
        parts = [(f'name="{key}"', value.encode()) for key, value in form.form_values()]
        parts.append((f'name="table"; filename="{name}"', contents))
        mark = secrets.token_hex(16)
        body = b"".join(
            f"--{mark}\r\nContent-Disposition: form-data; {part}\r\n\r\n".encode() + value + b"\r\n"
            for part, value in parts
        )
        headers = self.headers | {"Content-Type": f"multipart/form-data; boundary={mark}"}
        reply = request("POST", form.action, body + f"--{mark}--\r\n".encode(), headers)
        assert reply.status == 303, reply.text
        return self.tab("tables")

    def previewed(self):
        def read():
            page = self.tab("tables")
            return not page.xpath("//*[@data-previews]") and [page]

        return wait_until(read, "a preview")[0]

    def confirm(self, **columns):
        changes = {f"columns[{role}]": header for role, header in columns.items()}
        return self.send(form_for(self.previewed(), "confirm_table"), changes | {"publish": "1"})
