from statreport.ordination.dimensions import CaseMapOptions


class FamdOptions(CaseMapOptions):
    needs = "mixed"
