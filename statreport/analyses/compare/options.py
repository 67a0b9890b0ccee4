from statreport.core.data_options import DataOptions
from statreport.models.options import Categories


class CompareOptions(DataOptions):
    needs = "any"
    asks_for = ("groups",)

    categories: Categories = ()
