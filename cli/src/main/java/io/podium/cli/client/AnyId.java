package io.podium.cli.client;

import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** By itself picocli refuses a value that begins like an option, as the id {@code -hX9} does. */
public final class AnyId implements IParameterConsumer {
    /** Marks a command that takes such an id. */
    public interface Taker {}

    @Override
    @SuppressWarnings("JdkObsolete") // It is picocli's.
    public void consumeParameters(Stack<String> arguments, ArgSpec video, CommandSpec command) {
        video.setValue(arguments.pop());
    }
}
