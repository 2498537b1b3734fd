"""Set-up code. With this file, no installed package of the same name is imported instead."""
