package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
)

func listen(ctx context.Context, flag, addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, badInputError{fmt.Errorf("%s %q is not HOST:PORT; write it as 127.0.0.1:8080, or :8080 for every network", flag, addr)}
	}
	// The game's own pings find dead peers, so the kernel's would only cost system calls.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(ctx, "tcp", addr)
	switch {
	case errors.Is(err, errPortBusy):
		return nil, fmt.Errorf("%s is already in use: stop what listens there, or choose another port with %s", addr, flag)
	case errors.Is(err, os.ErrPermission), errors.Is(err, errPortDenied):
		return nil, fmt.Errorf("this user may not listen on %s: choose a port above 1023 with %s", addr, flag)
	case err != nil:
		return nil, fmt.Errorf("%w: give %s a free port on an address of this machine", err, flag)
	}
	return listener, nil
}

// addresses are the URLs of a listener: for this machine, and for others in its network if they can reach it.
type addresses struct{ local, network string }

func urlsOf(listening net.Addr) addresses {
	bound, _ := netip.ParseAddrPort(listening.String())
	at := func(host netip.Addr) string {
		return "http://" + netip.AddrPortFrom(host.Unmap(), bound.Port()).String()
	}
	if !bound.Addr().IsUnspecified() {
		return addresses{local: at(bound.Addr())}
	}
	urls := addresses{local: at(netip.AddrFrom4([4]byte{127, 0, 0, 1}))}
	if host, ok := networkAddress(); ok {
		urls.network = at(host)
	}
	return urls
}

// networkAddress picks this machine's likeliest address in a home or office network.
func networkAddress() (netip.Addr, bool) {
	interfaces, _ := net.Interfaces() // without them there is just no address to offer
	var found []netip.Addr
	for _, candidate := range interfaces {
		if candidate.Flags&net.FlagRunning == 0 {
			continue
		}
		assigned, _ := candidate.Addrs()
		for _, address := range assigned {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				found = append(found, prefix.Addr())
			}
		}
	}
	// Containers' bridges take their addresses from 172.16.0.0/12, so that range comes last.
	for _, preferred := range []string{"192.168.0.0/16", "10.0.0.0/8", "0.0.0.0/0"} {
		if i := slices.IndexFunc(found, netip.MustParsePrefix(preferred).Contains); i >= 0 {
			return found[i], true
		}
	}
	return netip.Addr{}, false
}
