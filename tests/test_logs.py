import logging

import pytest
from django.conf import settings


@pytest.mark.parametrize("address", ["/k/join/{}/", "/accounts/login/?next=%2Fk%2Fjoin%2F{}%2F"])
def test_an_error_is_written_to_the_data_folder_without_the_private_link_it_happened_at(address):
    path = address.format("s3cr3t-t0ken")
    try:
        raise ValueError(f"went wrong at {path}")
    except ValueError:
        logging.getLogger("django.request").exception("Internal Server Error: %s", path)
    written = (settings.DATA_DIR / "errors.log").read_text(encoding="utf-8")
    assert "ValueError: went wrong at" in written
    assert "s3cr3t" not in written
