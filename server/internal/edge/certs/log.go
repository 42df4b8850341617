package certs

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"go.uber.org/zap/zapcore"
)

// logCore passes certmagic's log on to ours. What it calls information is detail to an operator, and it tries
// again after its errors.
type logCore struct{ logger *slog.Logger }

func levelOf(level zapcore.Level) slog.Level {
	if level < zapcore.WarnLevel {
		return slog.LevelDebug
	}
	return slog.LevelWarn
}

func attributesOf(fields []zapcore.Field) (attributes []any) {
	encoder := zapcore.NewMapObjectEncoder()
	for _, field := range fields {
		field.AddTo(encoder)
	}
	for _, key := range slices.Sorted(maps.Keys(encoder.Fields)) {
		attributes = append(attributes, slog.Any(key, encoder.Fields[key]))
	}
	return attributes
}

func (c logCore) Enabled(level zapcore.Level) bool {
	return c.logger.Enabled(context.Background(), levelOf(level))
}

func (c logCore) With(fields []zapcore.Field) zapcore.Core {
	return logCore{c.logger.With(attributesOf(fields)...)}
}

func (c logCore) Check(line zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if c.Enabled(line.Level) {
		return checked.AddCore(line, c)
	}
	return checked
}

func (c logCore) Write(line zapcore.Entry, fields []zapcore.Field) error {
	c.logger.Log(context.Background(), levelOf(line.Level), "ACME: "+line.Message, attributesOf(fields)...)
	return nil
}

func (logCore) Sync() error { return nil }
