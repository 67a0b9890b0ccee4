from statreport.ordination.dimensions import CaseMapOptions


class McaOptions(CaseMapOptions):
    needs = "categories"
