"""Charts that more than one analysis needs, and the code that draws them."""
