package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lightsout/lightsout/server"
)

const maxNoticeBytes = 256 << 10

type publicFlags struct {
	HideNames     bool   `group:"For the public" env:"LIGHTSOUT_HIDE_NAMES" help:"Show made-up names wherever a stranger can look."`
	LegalNotice   string `group:"For the public" placeholder:"FILE" env:"LIGHTSOUT_LEGAL_NOTICE" help:"A text file to show at /legal."`
	PrivacyNotice string `group:"For the public" placeholder:"FILE" env:"LIGHTSOUT_PRIVACY_NOTICE" help:"A text file to show at /privacy."`
}

func (f publicFlags) publish(config *server.Config) (err error) {
	config.HideNames = f.HideNames
	config.LegalNotice, err = readNotice(f.LegalNotice)
	if err != nil {
		return fmt.Errorf("--legal-notice: %w", err)
	}
	config.PrivacyNotice, err = readNotice(f.PrivacyNotice)
	if err != nil {
		return fmt.Errorf("--privacy-notice: %w", err)
	}
	return nil
}

// readNotice takes UTF-8, or UTF-16 with its mark, as Notepad saves them.
func readNotice(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	file, err := os.Open(expandHome(path))
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())), maxNoticeBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(text) > maxNoticeBytes:
		return "", fmt.Errorf("%s is larger than %d KiB", path, maxNoticeBytes>>10)
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return "", fmt.Errorf("%s is not plain text; save it as UTF-8", path)
	case len(bytes.TrimSpace(text)) == 0:
		return "", fmt.Errorf("%s is empty", path)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}
