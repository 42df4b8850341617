package socket

// WriteControl writes a frame as the library does.
func (c *Conn) WriteControl(frame []byte) { _, _ = c.transport.(*webSocket).Write(frame) }
