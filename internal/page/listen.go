package page

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// admit refuses a foreign Host, which is how a site that rebinds its name to
// this machine would arrive, and a foreign Origin.
func admit(r *http.Request, hosts []string) error {
	name := hostname(r.Host)
	allowed := func(host string) bool { return strings.EqualFold(hostname(host), name) }
	if !IsLoopback(name) && !slices.ContainsFunc(hosts, allowed) {
		return fmt.Errorf("refused: the host %.80q is neither localhost nor one of the viewer's allowed hosts", name)
	}
	if origin := r.Header.Get("Origin"); origin != "" {
		if u, err := url.Parse(origin); err != nil || !strings.EqualFold(u.Host, r.Host) {
			return fmt.Errorf("refused: the request comes from another origin, %.80q", origin)
		}
	}
	return nil
}

func hostname(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		return name
	}
	return strings.Trim(host, "[]")
}

// IsLoopback reports whether a host, with or without a port, can only mean
// this machine.
func IsLoopback(host string) bool {
	name := hostname(host)
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}

// loopbackByDefault completes an address: without a host it means loopback, and
// without a port it means any free one.
func loopbackByDefault(addr string) string {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		host, port = hostname(addr), "0"
		if _, err := strconv.Atoi(addr); err == nil {
			host, port = "", addr
		}
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port)
}

// Listen listens on addr, which is loopback unless it names another host, and
// returns the URL to open.
func Listen(addr string) (net.Listener, string, error) {
	l, err := net.Listen("tcp", loopbackByDefault(addr))
	if err != nil {
		return nil, "", err
	}
	bound := l.Addr().(*net.TCPAddr)
	host := bound.IP.String()
	if bound.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return l, "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/", nil
}

// Run serves on l until ctx is done. Its time limits free what a stalled
// browser holds.
func Run(ctx context.Context, l net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadTimeout: 30 * time.Second, WriteTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
