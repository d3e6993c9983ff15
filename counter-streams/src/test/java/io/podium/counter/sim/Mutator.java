package io.podium.counter.sim;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Damages real records. Flipped bits seldom get past the parser, so mostly it changes a field and keeps the rest. */
public final class Mutator {
    private static final List<Long> EDGES = List.of(
            0L,
            1L,
            -1L,
            2L,
            4L,
            677L,
            60_000L,
            1L << 31,
            (1L << 31) - 1,
            4_070_908_800_000L,
            Long.MAX_VALUE,
            Long.MIN_VALUE);

    private final Random random;

    public Mutator(Random random) {
        this.random = random;
    }

    public byte[] damage(Message record) {
        if (random.nextInt(4) == 0) {
            return damage(record.toByteArray());
        }
        Message changed = change(record);
        return (random.nextBoolean() ? changed : change(changed)).toByteArray();
    }

    private byte[] damage(byte[] bytes) {
        if (bytes.length == 0 || random.nextInt(3) == 0) {
            return Arrays.copyOf(bytes, random.nextInt(bytes.length + 3));
        }
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
        return bytes;
    }

    private Message change(Message message) {
        List<FieldDescriptor> present = List.copyOf(message.getAllFields().keySet());
        FieldDescriptor field = pick(
                present.isEmpty() || random.nextInt(5) == 0
                        ? message.getDescriptorForType().getFields()
                        : present);
        Message.Builder builder = message.toBuilder();
        if (!field.isRepeated()) {
            return builder.setField(field, change(field, message.getField(field)))
                    .build();
        }
        int count = message.getRepeatedFieldCount(field);
        if (count == 0 || random.nextInt(10) == 0) {
            return builder.clearField(field).build();
        }
        int index = random.nextInt(count);
        Object item = change(field, message.getRepeatedField(field, index));
        return (random.nextInt(5) == 0
                        ? builder.addRepeatedField(field, item)
                        : builder.setRepeatedField(field, index, item))
                .build();
    }

    private Object change(FieldDescriptor field, Object value) {
        return switch (field.getJavaType()) {
            case MESSAGE -> change((Message) value);
            case INT -> Integer.valueOf((int) change(((Number) value).longValue()));
            case LONG -> Long.valueOf(change(((Number) value).longValue()));
            case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
            case BYTE_STRING -> ByteString.copyFrom(damage(((ByteString) value).toByteArray()));
            case ENUM -> field.getEnumType().findValueByNumberCreatingIfUnknown(random.nextInt(5));
            default -> "x".repeat(random.nextInt(5000));
        };
    }

    private long change(long number) {
        return random.nextBoolean() ? pick(EDGES) : number + pick(List.of(1L, -1L, 5000L, -60_000L, 60_000L));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
