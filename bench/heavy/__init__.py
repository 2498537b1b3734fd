"""Does one person's heavy request slow the live tables, or fill the server's memory?"""
