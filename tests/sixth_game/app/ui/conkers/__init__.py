"""The screens of Conkers."""
