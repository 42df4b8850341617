package protocol

// Code names the cause of a refusal or an error.
type Code string

// Refusals of a command. Some are codes of HTTP errors too.
const (
	OutOfBounds    Code = "out_of_bounds"
	NotPlaying     Code = "not_playing"
	WrongRound     Code = "wrong_round"
	NotHost        Code = "not_host"
	Unsolvable     Code = "unsolvable"
	AlreadySolved  Code = "already_solved"
	Collision      Code = "collision"
	NothingToUndo  Code = "nothing_to_undo"
	NotAllowed     Code = "not_allowed"
	Muted          Code = "muted"
	BadText        Code = "bad_text"
	TooFast        Code = "too_fast"
	NoSuchPlayer   Code = "no_such_player"
	BadSettings    Code = "bad_settings"
	ParUnreachable Code = "par_unreachable"
	Busy           Code = "busy"
	DistrictDone   Code = "district_done"
	NotYours       Code = "not_yours"
)

// Errors that leave the socket open.
const (
	BadMessage Code = "bad_message"
	Forbidden  Code = "forbidden"
)

// Errors after which a client must not reconnect.
const (
	BadHello      Code = "bad_hello"
	Unauthorized  Code = "unauthorized"
	RoomNotFound  Code = "room_not_found"
	RoomFull      Code = "room_full"
	Kicked        Code = "kicked"
	RoomLocked    Code = "room_locked"
	Banned        Code = "banned"
	UpgradeNeeded Code = "upgrade_needed"
)

// Errors after which a client reconnects, with backoff and jitter.
const (
	OutOfOrder  Code = "out_of_order"
	Replaced    Code = "replaced"
	RateLimited Code = "rate_limited"
	Slow        Code = "slow"
	Unavailable Code = "unavailable"
	Draining    Code = "draining"
)

// Codes that only HTTP errors have.
const (
	BadRequest       Code = "bad_request"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	TooLarge         Code = "too_large"
)

var closeCodes = map[Code]int{
	BadHello: 4400, Unauthorized: 4401, Kicked: 4403, RoomNotFound: 4404, RoomFull: 4409, RoomLocked: 4423, Banned: 4430,
	UpgradeNeeded: 4426,
	OutOfOrder:    4500, Replaced: 4501, RateLimited: 4502, Unavailable: 4503, Slow: 4504, Draining: 4505,
}

// CloseCode is the WebSocket close code that follows the error, or zero if the socket stays open.
func (c Code) CloseCode() int { return closeCodes[c] }
