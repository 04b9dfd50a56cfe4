import pytest

pytest.register_assert_rewrite("tests.browser.reading", "tests.commands")
