package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/lightsout/lightsout/protocol"
)

// Call makes a request of the API as a player, with a body unless that is nil. It reads the answer as JSON, or as
// it is into a *string. A refusal is a *protocol.Error.
func Call(ctx context.Context, client *http.Client, method, url, token string, body, answer any) error {
	var sent bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&sent).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, &sent)
	if err != nil {
		return err
	}
	request.Close = true
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		var refusal struct{ Error *protocol.Error }
		if json.Unmarshal(data, &refusal) == nil && refusal.Error != nil {
			return refusal.Error
		}
		return fmt.Errorf("%s %s answered %s", method, url, response.Status)
	}
	if text, wanted := answer.(*string); wanted {
		*text = string(data)
		return nil
	}
	return json.Unmarshal(data, answer)
}
