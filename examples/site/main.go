// Command site is a club's web site with a sign-in, the game under /game, and its own table of winners.
//
//	go run ./examples/site
package main

import (
	"context"
	_ "embed"
	"flag"
	"html/template"
	"log"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/lightsout/lightsout/server"
)

var (
	addr    = flag.String("addr", "127.0.0.1:8080", "where to listen")
	address = flag.String("url", "http://127.0.0.1:8080", "the site's address in a browser")
	data    = flag.String("data", filepath.Join(os.TempDir(), "lightsout-club"), "the folder for the winners and the game")
	redis   = flag.String("redis", "", "a Redis for the game, so that several copies of the site can run")
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	table := winners(filepath.Join(*data, "winners"))
	if err := os.MkdirAll(string(table), 0o700); err != nil {
		return err
	}
	game, err := server.New(ctx, server.Config{
		Data: *data, Redis: *redis, PublicURL: *address + "/game", EmbedOrigins: []string{*address},
		SiteName: "Lantern Club", MembersOnly: true, SignInURL: "/", Identify: identify, OnResult: table.add,
	})
	if err != nil {
		return err
	}
	defer game.Shutdown(context.Background()) //nolint:errcheck // The program ends either way.

	mux := http.NewServeMux()
	mux.Handle("/game/", game)
	mux.HandleFunc("POST /sign-in", signIn)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		member, _ := identify(r)
		_ = page.Execute(w, map[string]any{"Name": member.Name, "Room": r.FormValue("room"), "Wins": table.count()})
	})
	site := &http.Server{Addr: *addr, Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = site.Close() })
	log.Print("the club is at ", *address)
	if err := site.ListenAndServe(); ctx.Err() == nil {
		return err
	}
	return nil
}

// signIn takes a visitor's word for who they are. Your site has passwords and sessions here.
func signIn(w http.ResponseWriter, r *http.Request) {
	name := url.QueryEscape(r.FormValue("name"))
	http.SetCookie(w, &http.Cookie{Name: "member", Value: name, HttpOnly: true, SameSite: http.SameSiteLaxMode})
	http.Redirect(w, r, "/?room="+url.QueryEscape(r.FormValue("room")), http.StatusSeeOther)
}

func identify(r *http.Request) (server.Member, bool) {
	cookie, err := r.Cookie("member")
	if err != nil {
		return server.Member{}, false
	}
	name, err := url.QueryUnescape(cookie.Value)
	return server.Member{ID: name, Name: name}, err == nil && name != ""
}
