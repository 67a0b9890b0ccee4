from statreport.core.data_options import DataOptions


class DescribeOptions(DataOptions):
    pass
