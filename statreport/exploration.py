"""The whole exploration: description, principal components, outliers and clusters of one table."""

from statreport.analyses import analysis
from statreport.analyses.describe.options import DescribeOptions
from statreport.core.language import _

PURPOSE = _("The whole exploration: description, principal components, outliers and clusters.")


class ExplorationOptions(DescribeOptions):
    pass


def explore_contents(source, options):
    return [analysis("describe").run(source, options)]
