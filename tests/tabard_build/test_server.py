import os
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.browser.phone import Host


@pytest.mark.parametrize("path", ["/", "/index.html"])
@pytest.mark.parametrize(("later", "status"), [(0, 304), (60, 200), (-60, 200)])
def test_a_replaced_file_is_sent_again_whatever_its_date(tmp_path, path, later, status):
    (page := tmp_path / "index.html").write_text("Tabard")
    host = Host(tmp_path)

    def get(headers):
        with closing(HTTPConnection("127.0.0.1", host.port)) as connection:
            connection.request("GET", path, headers=headers)
            return connection.getresponse()

    try:
        had = get({}).headers["Last-Modified"]
        os.utime(page, (0, page.stat().st_mtime + later))
        assert get({"If-Modified-Since": had}).status == status
    finally:
        host.stop()
