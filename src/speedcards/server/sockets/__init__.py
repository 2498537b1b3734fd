"""WebSockets: the handshake, the heartbeat, and what a client says at a table or in the queue."""
