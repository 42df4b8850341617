package redisstore

import (
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"
)

type topology string

const (
	single   topology = ""
	sentinel topology = "sentinel"
	cluster  topology = "cluster"
)

// address is a parsed Redis URL.
type address struct {
	topology topology
	hosts    []string
	master   string
	database int
	tls      *tls.Config

	username, password                 string
	sentinelUsername, sentinelPassword string
}

// String leaves out the credentials.
func (a address) String() string { return strings.Join(a.hosts, ",") }

// parseAddress reads the forms that Config.URL lists. No error quotes any of the text, since in a URL
// that is wrong, any part may be the password. That rules out net/url's parser, which also refuses a
// list of hosts.
func parseAddress(text string) (address, error) {
	var a address
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), "://")
	transport, kind, _ := strings.Cut(scheme, "+")
	a.topology = topology(kind)
	if transport != "redis" && transport != "rediss" || a.topology != single && a.topology != sentinel && a.topology != cluster {
		return a, errors.New("it must start with redis://, redis+sentinel:// or redis+cluster:// (rediss for TLS)")
	}
	rest, query, _ := strings.Cut(rest, "?")
	rest, path, _ := strings.Cut(rest, "/")
	if strings.Contains(path+query, "@") {
		return a, errors.New("a / or ? in its password, and an @ after its host, must be percent-encoded")
	}
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		if err := a.setCredentials(rest[:at]); err != nil {
			return a, err
		}
		rest = rest[at+1:]
	}
	if err := a.setHosts(rest); err != nil {
		return a, err
	}
	if err := a.setPath(path); err != nil {
		return a, err
	}
	err := a.setOptions(query, transport == "rediss")
	return a, err
}

func (a *address) setCredentials(text string) error {
	username, password, hasPassword := strings.Cut(text, ":")
	if !hasPassword {
		username, password = "", username // As redis-cli reads it.
	}
	var userErr, passwordErr error
	a.username, userErr = url.PathUnescape(username)
	a.password, passwordErr = url.PathUnescape(password)
	if userErr != nil || passwordErr != nil {
		return errors.New("a % in its user name or password must be written %25")
	}
	return nil
}

func (a *address) setHosts(text string) error {
	for host := range strings.SplitSeq(text, ",") {
		name, port, err := net.SplitHostPort(host)
		if err != nil && a.topology == sentinel {
			name, port, err = net.SplitHostPort(host + ":26379")
		} else if err != nil {
			name, port, err = net.SplitHostPort(host + ":6379")
		}
		if number, _ := strconv.Atoi(port); err != nil || name == "" || number < 1 || number > 65535 {
			return errors.New("each of its hosts must be NAME or NAME:PORT")
		}
		a.hosts = append(a.hosts, net.JoinHostPort(name, port))
	}
	if a.topology == single && len(a.hosts) > 1 {
		return errors.New("several hosts need redis+sentinel:// or redis+cluster://")
	}
	return nil
}

func (a *address) setPath(path string) error {
	if a.topology == sentinel {
		a.master, path, _ = strings.Cut(path, "/")
		if a.master == "" {
			return errors.New("it must name the master: redis+sentinel://HOST,HOST/MASTER")
		}
	}
	if path == "" {
		return nil
	}
	database, err := strconv.ParseUint(path, 10, 31)
	if err != nil {
		return errors.New("its path must end in the number of a database")
	}
	a.database = int(database)
	if a.topology == cluster && a.database != 0 {
		return errors.New("a cluster has only database 0")
	}
	return nil
}

func (a *address) setOptions(query string, secure bool) error {
	var ca, cert, key, serverName string
	known := map[string]*string{}
	if secure {
		known["tls_ca"], known["tls_cert"], known["tls_key"] = &ca, &cert, &key
		known["tls_server_name"] = &serverName
	}
	if a.topology == sentinel {
		known["sentinel_username"], known["sentinel_password"] = &a.sentinelUsername, &a.sentinelPassword
	}
	options, err := url.ParseQuery(query)
	if err != nil {
		return errors.New("its options must be NAME=VALUE&NAME=VALUE, percent-encoded")
	}
	for name := range options {
		if known[name] == nil {
			return errors.New("its only options are tls_ca, tls_cert, tls_key and tls_server_name with rediss, " +
				"and sentinel_username and sentinel_password with Sentinel")
		}
		*known[name] = options.Get(name)
	}
	if secure {
		a.tls, err = loadTLS(ca, cert, key, serverName)
	}
	return err
}
