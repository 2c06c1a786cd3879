package hub

import (
	"context"
	"io"
	"log"
	"net"
	"os"
	"time"
)

// forward joins the machine's loopback to an address in the lab. The listener was made on the machine, and a socket
// stays in the network namespace that it was made in.
func forward(ctx context.Context, inherited *os.File, address string) error {
	defer inherited.Close()
	listener, err := net.FileListener(inherited)
	if err != nil {
		return err
	}
	go func() {
		for ctx.Err() == nil {
			outside, err := listener.Accept()
			if err != nil {
				log.Printf("forwarding to %s: %v", address, err)
				time.Sleep(time.Second)
				continue
			}
			go relay(ctx, outside, address)
		}
	}()
	return nil
}

func relay(ctx context.Context, outside net.Conn, address string) {
	defer outside.Close()
	inside, err := (&net.Dialer{Timeout: 5 * time.Second}).DialContext(ctx, "tcp", address)
	if err != nil {
		return
	}
	go func() {
		defer inside.Close()
		_, _ = io.Copy(inside, outside) // either side's end, however it comes, ends both
	}()
	_, _ = io.Copy(outside, inside)
}
