package identity

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// tokenLifetime also bounds how long bans and deletions must be stored. Pages renew their token as they load.
	tokenLifetime  = 400 * 24 * time.Hour
	maxTokenBytes  = 320
	signatureBytes = 18
)

var encoding = base64.RawURLEncoding

func (p Player) tokenLifetime() time.Duration {
	if p.IsMember() {
		return MemberTokenLifetime
	}
	return tokenLifetime
}

// A claim is a token that is well formed, and not yet known to be genuine.
type claim struct {
	player    Player
	issued    time.Time
	keyID     string
	signed    string
	signature string
}

// sign writes key.player.name.issued.signature. A generation other than 0 follows issued, after a dash.
func sign(k key, player Player, issued time.Time) string {
	name := encoding.EncodeToString([]byte(player.Name))
	signed := strings.Join([]string{k.ID, player.ID, name, strconv.FormatInt(issued.Unix(), 36)}, ".")
	if player.Generation > 0 {
		signed += "-" + strconv.Itoa(player.Generation)
	}
	return signed + "." + signature(k, signed)
}

func signature(k key, signed string) string {
	mac := hmac.New(sha256.New, k.Secret)
	mac.Write([]byte(signed))
	return encoding.EncodeToString(mac.Sum(nil)[:signatureBytes])
}

func parseToken(raw string) (claim, bool) {
	if len(raw) > maxTokenBytes {
		return claim{}, false
	}
	parts := strings.Split(raw, ".")
	if len(parts) != 5 || !ValidID(parts[1]) {
		return claim{}, false
	}
	name, nameErr := encoding.DecodeString(parts[2])
	seconds, digits, _ := strings.Cut(parts[3], "-")
	issued, issuedErr := strconv.ParseInt(seconds, 36, 64)
	generation, generationErr := strconv.Atoi(cmp.Or(digits, "0"))
	return claim{
		player:    Player{ID: parts[1], Name: string(name), Generation: generation},
		issued:    time.Unix(issued, 0),
		keyID:     parts[0],
		signed:    raw[:strings.LastIndexByte(raw, '.')],
		signature: parts[4],
	}, nameErr == nil && issuedErr == nil && generationErr == nil
}

func (c claim) signedBy(ring keyring) bool {
	return slices.ContainsFunc(ring.Keys, func(k key) bool {
		return k.ID == c.keyID && hmac.Equal([]byte(signature(k, c.signed)), []byte(c.signature))
	})
}
