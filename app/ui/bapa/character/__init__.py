"""The screens and panels that open from a BAPA sheet."""
