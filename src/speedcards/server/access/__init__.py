"""Who can reach a server and who may play there: Wi-Fi, a tunnel, the password and bans."""
