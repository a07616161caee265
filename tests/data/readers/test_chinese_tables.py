"""Amounts in yuan, and a class that is given in place of the label's column."""

import pytest

from svmlib.data.readers.numerals import number, unit
from svmlib.data.readers.sheet import read_sheet

TABLE = "年龄,是否流失\n30,流失\n41,留存\n52,流失\n".encode()


def test_a_class_is_not_taken_for_the_name_of_its_column():
    sheet = read_sheet(TABLE, "客户.csv", expected=["流失"])
    with pytest.raises(ValueError, match="是否流失"):
        sheet.find("流失")


def test_yuan_may_follow_the_amount():
    assert (number("1,198.84元", "."), unit("5元")) == (1198.84, unit("￥5"))
