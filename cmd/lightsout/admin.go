package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
)

type adminCommand struct {
	operatorFlags

	CloseRoom closeRoomCommand `cmd:"" help:"Close a room for good, and disconnect everyone in it."`
	Ban       banCommand       `cmd:"" help:"Put a player out of every room, and refuse their token."`
	Unban     unbanCommand     `cmd:"" help:"Lift a ban."`
	Strike    strikeCommand    `cmd:"" help:"Take a round, a match or all of a player's results off the tables."`
	RotateKey rotateKeyCommand `cmd:"" help:"Sign tokens with a new key from now on."`
}

// act makes a request whose answer has no body, and says what it did.
func (a *adminCommand) act(ctx context.Context, method, route string, body any, done string) error {
	if err := a.call(ctx, method, route, body, io.Discard); err != nil {
		return err
	}
	fmt.Println(done)
	return nil
}

// idIn takes an id, or a link that ends in one, and makes it fit for a path.
func idIn(idOrLink string) string {
	if link, err := url.Parse(idOrLink); err == nil {
		idOrLink = path.Base(link.Path)
	}
	return url.PathEscape(idOrLink)
}

type closeRoomCommand struct {
	Room string `arg:"" help:"The room's id or link, to play or to watch."`
}

func (c *closeRoomCommand) Run(ctx context.Context, admin *adminCommand) error {
	return admin.act(ctx, http.MethodDelete, "rooms/"+idIn(c.Room), nil, "The room is closed.")
}

type banCommand struct {
	Player string `arg:"" help:"The player's id, or the link to their page."`
}

func (c *banCommand) Run(ctx context.Context, admin *adminCommand) error {
	return admin.setBan(ctx, http.MethodPut, c.Player, "The player is banned.")
}

type unbanCommand banCommand

func (c *unbanCommand) Run(ctx context.Context, admin *adminCommand) error {
	return admin.setBan(ctx, http.MethodDelete, c.Player, "The player is not banned.")
}

// setBan checks the link itself, since the server cannot tell a room's id from a player's.
func (a *adminCommand) setBan(ctx context.Context, method, player, done string) error {
	if link, err := url.Parse(player); err == nil {
		if kind := path.Base(path.Dir(path.Clean(link.Path))); !slices.Contains([]string{".", "p", "players"}, kind) {
			return errors.New("that link is not to a player's page, whose address ends in /p/ and their id")
		}
	}
	return a.act(ctx, method, "bans/"+idIn(player), nil, done)
}

type strikeCommand struct {
	ID string `arg:"" help:"The id of a replay, a match or a player, or the link to a replay or a player's page."`
}

func (c *strikeCommand) Run(ctx context.Context, admin *adminCommand) error {
	return admin.act(ctx, http.MethodPost, "strikes/"+idIn(c.ID), nil, "It is off the tables.")
}

type rotateKeyCommand struct {
	RevokeOld bool `help:"Refuse every earlier token too, as after a leak. Every player becomes a stranger."`
}

func (c *rotateKeyCommand) Run(ctx context.Context, admin *adminCommand) error {
	return admin.act(ctx, http.MethodPost, "keys", map[string]bool{"revoke_old": c.RevokeOld}, "New tokens are signed with a new key.")
}
