package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/alecthomas/kong"

	"github.com/lightsout/lightsout/server"
)

const (
	// none turns off a flag whose default is worked out.
	none       = "none"
	redisDrain = 5 * time.Second
	// shutdownGrace is what a shutdown may take after its drain.
	shutdownGrace = 10 * time.Second
)

type serveCommand struct {
	Addr        string `default:"127.0.0.1:8080" env:"LIGHTSOUT_ADDR" help:"Where to serve the game. Use :8080 to let phones on your network in. With --domain the default is :443."`
	MetricsAddr string `placeholder:"ADDR" env:"LIGHTSOUT_METRICS_ADDR" help:"Where to serve Prometheus metrics and pprof. Off by default."`
	LocalURL    string `placeholder:"URL" env:"LIGHTSOUT_LOCAL_URL" help:"What invitations name on a page opened at localhost, or none. By default, this machine's address in its network."`
	dataFlag

	Redis             string         `group:"Many nodes" placeholder:"URL" env:"LIGHTSOUT_REDIS" help:"A Redis URL. Nodes given the same one form one game, and --data is not used."`
	RedisPrefix       string         `group:"Many nodes" default:"lightsout" env:"LIGHTSOUT_REDIS_PREFIX" help:"Starts every key, so that games can share a Redis."`
	RedisWaitReplicas *int           `group:"Many nodes" placeholder:"N" env:"LIGHTSOUT_REDIS_WAIT_REPLICAS" help:"Confirm a press only once this many replicas hold it. By default one, while one is online."`
	RedisVolatile     bool           `group:"Many nodes" env:"LIGHTSOUT_REDIS_VOLATILE" help:"Accept a Redis that may lose or evict data."`
	Drain             *time.Duration `group:"Many nodes" placeholder:"TIME" env:"LIGHTSOUT_DRAIN" help:"Spread a shutdown's closes over this time. 5s with --redis, otherwise none."`

	httpsFlags
	publicFlags
	siteFlags

	PublicURL      string   `group:"On a public address" placeholder:"URL" env:"LIGHTSOUT_PUBLIC_URL" help:"The game's address, for invitations and link previews. It may have a path."`
	Origins        []string `group:"On a public address" placeholder:"URL" env:"LIGHTSOUT_ORIGINS" help:"Further sites whose pages may open sockets and call the API."`
	EmbedOrigins   []string `group:"On a public address" placeholder:"URL" env:"LIGHTSOUT_EMBED_ORIGINS" help:"Sites that may frame a board link, a level, a replay or a watch page, and unless it is *, rooms and the daily board."`
	TrustedProxies []string `group:"On a public address" placeholder:"CIDR" env:"LIGHTSOUT_TRUSTED_PROXIES" help:"Proxies whose X-Forwarded-For is believed."`
	OperatorToken  string   `group:"On a public address" placeholder:"SECRET" env:"LIGHTSOUT_OPERATOR_TOKEN" help:"Opens the admin commands. With the embedded store, one is made and kept in its folder."`

	IPLimits          bool           `group:"Limits" name:"ip-limits" default:"true" env:"LIGHTSOUT_IP_LIMITS" help:"--ip-limits=false lifts the limits on each address, for load tests."`
	SocketsPerAddress int            `group:"Limits" default:"500" env:"LIGHTSOUT_SOCKETS_PER_ADDRESS" help:"Sockets that one address may have open."`
	MaxSockets        int            `group:"Limits" default:"20000" env:"LIGHTSOUT_MAX_SOCKETS" help:"Sockets on this node."`
	MaxRooms          int            `group:"Limits" default:"20000" env:"LIGHTSOUT_MAX_ROOMS" help:"Rooms in this node's memory."`
	MaxStoredRooms    int            `group:"Limits" default:"200000" env:"LIGHTSOUT_MAX_STORED_ROOMS" help:"Rooms in the store."`
	RoomTTL           *time.Duration `group:"Limits" name:"room-ttl" placeholder:"TIME" env:"LIGHTSOUT_ROOM_TTL" help:"How long an idle room is kept. By default a day, and 30 days for work in progress."`
	ResultTTL         time.Duration  `group:"Limits" name:"result-ttl" default:"720h" env:"LIGHTSOUT_RESULT_TTL" help:"How long replays and daily tables are kept."`
	PlayerTTL         time.Duration  `group:"Limits" name:"player-ttl" default:"4320h" env:"LIGHTSOUT_PLAYER_TTL" help:"How long a player's page outlasts their last round."`
	MaxReplayMiB      *int           `group:"Limits" name:"max-replay-mib" placeholder:"N" env:"LIGHTSOUT_MAX_REPLAY_MIB" help:"MiB of replays in the store. By default 1024, or a quarter of Redis's maxmemory if that is less."`
	MaxPlayers        int            `group:"Limits" default:"200000" env:"LIGHTSOUT_MAX_PLAYERS" help:"Players' pages in the store."`

	LogLevel  slog.Level `group:"Logs" default:"info" env:"LIGHTSOUT_LOG_LEVEL" help:"debug, info, warn or error."`
	LogFormat string     `group:"Logs" default:"text" enum:"text,json" env:"LIGHTSOUT_LOG_FORMAT" help:"text or json."`
}

// Validate is called by kong.
func (c *serveCommand) Validate() error {
	for _, limit := range []struct {
		flag  string
		value int64
	}{
		{"--sockets-per-address", int64(c.SocketsPerAddress)}, {"--max-sockets", int64(c.MaxSockets)}, {"--max-rooms", int64(c.MaxRooms)},
		{"--max-stored-rooms", int64(c.MaxStoredRooms)}, {"--room-ttl", int64(*cmp.Or(c.RoomTTL, new(time.Hour)))},
		{"--result-ttl", int64(c.ResultTTL)}, {"--player-ttl", int64(c.PlayerTTL)},
		{"--max-replay-mib", int64(*cmp.Or(c.MaxReplayMiB, new(1)))}, {"--max-players", int64(c.MaxPlayers)},
	} {
		if limit.value <= 0 {
			return fmt.Errorf("%s must be more than 0", limit.flag)
		}
	}
	if c.RedisWaitReplicas != nil && *c.RedisWaitReplicas < 0 {
		return errors.New("--redis-wait-replicas may not be negative")
	}
	return nil
}

// AfterApply is called by kong.
func (c *serveCommand) AfterApply(parsed *kong.Context) error {
	if c.Domain != "" && !isGiven(parsed, "addr") {
		c.Addr = httpsAddr
	}
	return c.dataFlag.AfterApply()
}

func (c *serveCommand) Run(ctx context.Context) error {
	config, err := c.config()
	if err == nil {
		err = c.connect(ctx, &config)
	}
	if err != nil {
		return badInputError{err}
	}
	tuneMemory(memlimit.FromCgroup, config.Logger)
	listener, err := listen(ctx, "--addr", c.Addr)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	urls := c.urlsOf(listener.Addr())
	urls.network = cmp.Or(c.LocalURL, urls.network)
	if c.LocalURL == none {
		urls.network = ""
	}
	config.LocalURL = urls.network
	game, err := server.New(ctx, config)
	if err != nil {
		return err
	}
	err = c.serve(ctx, game, listener, config, urls)
	shutdown, cancel := context.WithTimeout(context.WithoutCancel(ctx), config.Drain+shutdownGrace)
	defer cancel()
	config.Logger.Info("shutting down", "drain", config.Drain)
	return errors.Join(err, game.Shutdown(shutdown))
}

// serve returns when it is time to shut down. The listeners stay open during the drain.
func (c *serveCommand) serve(ctx context.Context, game *server.Server, listener net.Listener, config server.Config, urls addresses) error {
	failed := make(chan error, 3)
	if c.MetricsAddr != "" {
		metrics, err := listen(ctx, "--metrics-addr", c.MetricsAddr)
		if err != nil {
			return err
		}
		config.Logger.Info("serving metrics", "url", urlsOf(metrics.Addr()).local+"/metrics")
		go func() {
			failed <- (&http.Server{Handler: game.MetricsHandler(), ReadHeaderTimeout: 10 * time.Second}).Serve(metrics)
		}()
	}
	plain, operatorURL := listener, urls.local
	if c.secure() {
		redirects, err := c.listenForRedirects(ctx, c.Addr, config.Logger)
		if err != nil {
			return err
		}
		go func() { failed <- game.ServeHTTPS(listener, redirects) }()
		// The admin commands and backups must work whatever becomes of the certificate or of the name.
		plain = nil
		if c.Redis == "" {
			plain, err = listen(ctx, "the admin commands", "127.0.0.1:0")
			if err != nil {
				return err
			}
			operatorURL = urlsOf(plain.Addr()).local
		}
	}
	// After a move to Redis, a nightly backup of the old folder must not go on copying what was left there.
	if c.Redis == "" || c.Data != "" && hasStore(c.Data) {
		access := operatorAccess{URL: operatorURL, Token: config.OperatorToken, Redis: c.Redis, RedisPrefix: c.RedisPrefix}
		if err := access.leaveIn(config.Data); err != nil {
			config.Logger.Warn("the admin commands will need --url and --operator-token", "error", err)
		}
	}
	if plain != nil {
		go func() { failed <- game.Serve(plain) }()
	}

	fmt.Println("Lights Out is at", urls.local)
	if urls.network != "" {
		fmt.Println("On a phone in the same network, open", urls.network)
	}
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return err
	}
}

func (c *serveCommand) config() (server.Config, error) {
	config := server.Config{
		Data: c.folder(), Redis: c.Redis, RedisPrefix: c.RedisPrefix, RedisVolatile: c.RedisVolatile,
		PublicURL: c.PublicURL, Origins: c.Origins, EmbedOrigins: c.EmbedOrigins, OperatorToken: c.OperatorToken,
		Domain: c.Domain, ACMEURL: c.ACMEURL, ACMEEmail: c.ACMEEmail, ACMECA: expandHome(c.ACMECA),
		TLSCert: expandHome(c.TLSCert), TLSKey: expandHome(c.TLSKey), ACMEKeyID: c.ACMEKeyID, ACMEMACKey: c.ACMEMACKey,
		NoAddressLimits: !c.IPLimits, SocketsPerAddress: c.SocketsPerAddress, MaxSockets: c.MaxSockets, MaxRooms: c.MaxRooms,
		ResultTTL: c.ResultTTL, PlayerTTL: c.PlayerTTL, MaxReplayMiB: *cmp.Or(c.MaxReplayMiB, new(0)), MaxPlayers: c.MaxPlayers,
		MaxStoredRooms: c.MaxStoredRooms, RoomTTL: *cmp.Or(c.RoomTTL, new(time.Duration)), Version: buildVersion(), Logger: c.logger(),
	}
	if c.RedisWaitReplicas != nil {
		config.RedisWaitReplicas = cmp.Or(*c.RedisWaitReplicas, server.NoReplicas)
	}
	if c.Drain != nil {
		config.Drain = *c.Drain
	} else if c.Redis != "" {
		config.Drain = redisDrain
	}
	if c.Redis == "" && c.OperatorToken == "" {
		config.OperatorToken = newOperatorToken()
	}
	if err := c.publish(&config); err != nil {
		return config, err
	}
	if err := readTestWaits(&config.Waits); err != nil {
		return config, err
	}
	for _, text := range c.TrustedProxies {
		prefix, err := netip.ParsePrefix(text)
		if address, single := netip.ParseAddr(text); single == nil {
			prefix, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return config, fmt.Errorf("--trusted-proxies: %q is neither an address nor a range such as 10.0.0.0/8", text)
		}
		config.TrustedProxies = append(config.TrustedProxies, prefix)
	}
	return config, nil
}

func (c *serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
