package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"github.com/lightsout/lightsout/protocol"
)

// dataFlag is --data, for every command that uses the embedded store's folder.
type dataFlag struct {
	Data string `placeholder:"DIR" env:"LIGHTSOUT_DATA" help:"The embedded store's folder. By default, lightsout in your data directory."`
}

// AfterApply is called by kong, and expands a leading ~. A store may lie in a folder that is really named so, and
// must not be passed over for an empty one.
func (d *dataFlag) AfterApply() error {
	literal := d.Data
	d.Data = expandHome(literal)
	if hasStore(literal) && !hasStore(d.Data) {
		misplaced, _ := filepath.Abs(literal) // it is only for the message
		return fmt.Errorf("the store is in %s, under a folder named ~: move that folder to %s", misplaced, d.Data)
	}
	return nil
}

func hasStore(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, storeFile))
	return err == nil
}

func (d dataFlag) folder() string { return cmp.Or(d.Data, filepath.Join(xdg.DataHome, "lightsout")) }

// operatorAccess is how to reach a running server as its operator. A server on the embedded store leaves
// it in the data folder, so whoever may read the store needs no flags.
type operatorAccess struct {
	URL   string `json:"url"`
	Token string `json:"token"`
	// Redis is set if that server keeps the game there, and no longer in the folder.
	Redis       string `json:"redis,omitempty"`
	RedisPrefix string `json:"redis_prefix,omitempty"`
}

const operatorFile, storeFile = "operator.json", "lightsout.db"

func newOperatorToken() string { return rand.Text() }

func (a operatorAccess) leaveIn(folder string) error {
	data, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, operatorFile), data, 0o600)
}

// operatorFlags are those of every command that talks to a running server.
type operatorFlags struct {
	URL           string `placeholder:"URL" env:"LIGHTSOUT_URL" help:"Any node of the game. By default, the server that runs on --data."`
	OperatorToken string `placeholder:"SECRET" env:"LIGHTSOUT_OPERATOR_TOKEN" help:"That node's --operator-token."`
	dataFlag
}

func (f operatorFlags) access() (operatorAccess, error) {
	if f.URL != "" {
		// The folder's token is never sent to an address that came from elsewhere.
		if f.OperatorToken == "" {
			return operatorAccess{}, badInputError{errors.New("--url needs --operator-token")}
		}
		return operatorAccess{URL: strings.TrimSuffix(f.URL, "/"), Token: f.OperatorToken}, nil
	}
	var found operatorAccess
	data, err := os.ReadFile(filepath.Join(f.folder(), operatorFile))
	if err != nil || json.Unmarshal(data, &found) != nil {
		return found, fmt.Errorf("no server has run on %s, or it is not yours to read: give --data, or --url and --operator-token",
			f.folder())
	}
	return found, nil
}

// call makes an operator's request, with body as JSON unless it is nil, and copies a successful answer to out.
func (f operatorFlags) call(ctx context.Context, method, path string, body any, out io.Writer) error {
	access, err := f.access()
	if err != nil {
		return err
	}
	var sent []byte
	if body != nil {
		sent, err = json.Marshal(body)
		if err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, access.URL+"/api/v1/admin/"+path, bytes.NewReader(sent))
	if err != nil {
		return badInputError{fmt.Errorf("--url: %w", err)}
	}
	request.Header.Set("Authorization", "Bearer "+access.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("no server answers at %s; is it running? (%w)", access.URL, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode < http.StatusMultipleChoices {
		_, err = io.Copy(out, response.Body)
		return err
	}
	var failure struct{ Error *protocol.Error }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&failure) != nil || failure.Error == nil {
		return fmt.Errorf("%s answered %s; is it a Lights Out server?", access.URL, response.Status)
	}
	return errors.New(failure.Error.Message)
}
