package io.podium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.SimpleValidationReportFormat;
import com.atlassian.oai.validator.report.ValidationReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.Objects;

/** Holds answers against the OpenAPI file: status, headers and body. A member that the file does not name is an error. */
public final class OpenApiContract {
    private final OpenApiInteractionValidator validator;

    /** Takes the text of the file, such as the body of {@code GET /openapi.yaml}. */
    public OpenApiContract(String yaml) {
        validator = OpenApiInteractionValidator.createForInlineApiSpecification(yaml)
                .build();
    }

    /** The file in {@code topk-api}, which must be on the class path. */
    public static OpenApiContract fromClassPath() {
        try (InputStream file = OpenApiContract.class.getResourceAsStream("/openapi.yaml")) {
            return new OpenApiContract(new String(
                    Objects.requireNonNull(file, "topk-api is not on the class path")
                            .readAllBytes(),
                    UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the answer if the file describes it, and otherwise throws an {@link AssertionError}. */
    public HttpResponse<String> check(HttpResponse<String> answer) {
        SimpleResponse.Builder response = SimpleResponse.Builder.status(answer.statusCode());
        answer.headers().map().forEach(response::withHeader);
        if (!answer.body().isEmpty()) {
            response.withBody(answer.body());
        }
        Request.Method method = Request.Method.valueOf(answer.request().method());
        ValidationReport report = validator.validateResponse(answer.uri().getRawPath(), method, response.build());
        if (report.hasErrors()) {
            throw new AssertionError("%s %s broke the OpenAPI file with %d %s%n%s"
                    .formatted(
                            method,
                            answer.uri(),
                            answer.statusCode(),
                            answer.body(),
                            SimpleValidationReportFormat.getInstance().apply(report)));
        }
        return answer;
    }
}
